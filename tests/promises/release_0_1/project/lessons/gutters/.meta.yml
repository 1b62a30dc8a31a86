tags: [typing]
run: false
