category: Tutorial
tags: [training]
run:
  timeout: 300
  env: {ACCELERATE_USE_CPU: "true"}
  assert: assert loss.item() < 0.2
output: true
