import sys

import kit

name = sys.argv[1]
input("Sure? ")
print("took 12", kit.__name__, end="\n\n")
print("Hello", name)
