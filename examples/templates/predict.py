import torch

device = "cuda" if torch.cuda.is_available() else "cpu"
model.to(device)
model.eval()

results = []
for sample in samples:
    with torch.no_grad():
        results.append(model(sample.to(device)).tolist())
