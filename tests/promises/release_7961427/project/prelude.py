from garden import Bed

plot = Bed()
