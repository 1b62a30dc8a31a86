run: false
