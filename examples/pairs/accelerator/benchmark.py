import time

import torch

device = torch.device("cpu")
if torch.accelerator.is_available():
    device = torch.accelerator.current_accelerator()


def wait():
    if device.type != "cpu":
        torch.accelerator.synchronize()


matrix = torch.ones(512, 512, device=device)
wait()
start = time.perf_counter()
product = matrix @ matrix
wait()
print(f"{time.perf_counter() - start:.4f} s on {device}")

if device.type != "cpu":
    print(f"peak: {torch.accelerator.max_memory_allocated()} bytes")
    torch.accelerator.empty_cache()
