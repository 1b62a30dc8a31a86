import matplotlib.pyplot as plt
import torch
from accelerate import Accelerator
from data import make_loader
from scoring import accuracy_of

accelerator = Accelerator()
torch.manual_seed(0)
model = torch.nn.Linear(2, 2)
optimizer = torch.optim.SGD(model.parameters(), lr=0.5)
loader = make_loader(256, seed=1)
model, optimizer, loader = accelerator.prepare(model, optimizer, loader)

losses = []
for epoch in range(3):
    for points, labels in loader:
        loss = torch.nn.functional.cross_entropy(model(points), labels)
        accelerator.backward(loss)
        optimizer.step()
        optimizer.zero_grad()
        losses.append(loss.item())
    accelerator.print(f"epoch {epoch}: loss {loss.item():.3f}")

held_out = accelerator.prepare(make_loader(100, seed=2))
accuracy = accuracy_of(model, held_out, accelerator)
accelerator.print(f"accuracy: {accuracy:.0%}")

if accelerator.is_main_process:
    plt.figure(figsize=(5, 3), layout="constrained")
    plt.plot(losses)
    plt.xlabel("step")
    plt.ylabel("loss")
    plt.show()
