import time

import torch

device = torch.device("cpu")
if torch.cuda.is_available():
    device = torch.device("cuda")


def wait():
    if device.type != "cpu":
        torch.cuda.synchronize()


matrix = torch.ones(512, 512, device=device)
wait()
start = time.perf_counter()
product = matrix @ matrix
wait()
print(f"{time.perf_counter() - start:.4f} s on {device}")

if device.type != "cpu":
    print(f"peak: {torch.cuda.max_memory_allocated()} bytes")
    torch.cuda.empty_cache()
