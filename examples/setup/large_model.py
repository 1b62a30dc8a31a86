"""A saved model for templates/load_model.py, and a memory budget that holds only part of it."""

import safetensors.torch
import torch


class Block(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.up = torch.nn.Linear(32, 64)
        self.down = torch.nn.Linear(64, 32)

    def forward(self, hidden):
        return hidden + self.down(self.up(hidden).relu())


def build_model():
    model = torch.nn.Sequential(*(Block() for _ in range(6)))
    built_on.append(model[0].up.weight.device.type)
    return model


torch.manual_seed(0)
built_on = []
saved_model = build_model()
safetensors.torch.save_file(saved_model.state_dict(), "model.safetensors")
inputs = torch.randn(2, 32)
max_memory = {"cpu": "56KB"}
