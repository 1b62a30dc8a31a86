api: [accelerate]
