"""Three small models for templates/pipeline.py that record when they run and when they are moved."""

import torch


class Stage(torch.nn.Linear):
    def __init__(self, name):
        super().__init__(8, 8)
        self.name = name

    def forward(self, hidden):
        events.append(f"run {self.name}")
        return super().forward(hidden)

    def to(self, device):
        events.append(f"{self.name} to {device}")
        return super().to(device)


torch.manual_seed(0)
events = []
encoder, refiner, decoder = Stage("encoder"), Stage("refiner"), Stage("decoder")
inputs = torch.randn(2, 8)
num_steps = 2
with torch.no_grad():
    expected_outputs = decoder(refiner(refiner(encoder(inputs))))
events.clear()
