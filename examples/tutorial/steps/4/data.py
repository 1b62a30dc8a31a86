import torch
from torch.utils.data import DataLoader, TensorDataset


def make_loader(size, seed):
    """Points in a plane, labelled by their side of a line."""
    generator = torch.Generator().manual_seed(seed)
    points = torch.randn(size, 2, generator=generator)
    labels = (points.sum(dim=1) > 0).long()
    return DataLoader(TensorDataset(points, labels), batch_size=16)
