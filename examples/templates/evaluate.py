import torch

device = "cuda" if torch.cuda.is_available() else "cpu"
model.to(device)
model.eval()

correct = total = 0
for inputs, targets in dataloader:
    inputs, targets = inputs.to(device), targets.to(device)
    with torch.no_grad():
        hits = model(inputs).argmax(dim=-1) == targets
    correct += hits.sum().item()
    total += len(hits)
print(f"accuracy: {correct / total:.1%}")
