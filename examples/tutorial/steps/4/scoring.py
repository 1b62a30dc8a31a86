import torch
from accelerate import Accelerator


@torch.no_grad()
def accuracy_of(model, loader, accelerator: Accelerator):
    model.eval()
    hits = []
    for points, labels in loader:
        is_right = model(points).argmax(dim=1) == labels
        hits.append(accelerator.gather_for_metrics(is_right))
    return torch.cat(hits).float().mean().item()
