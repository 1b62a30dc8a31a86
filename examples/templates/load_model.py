import torch
from safetensors.torch import load_file

model = build_model()
model.load_state_dict(load_file("model.safetensors"))
model.eval()

with torch.no_grad():
    outputs = model(inputs)
