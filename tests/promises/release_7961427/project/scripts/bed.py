from garden import Bed

bed = Bed()
