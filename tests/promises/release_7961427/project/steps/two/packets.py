beans = 10
peas = 20
