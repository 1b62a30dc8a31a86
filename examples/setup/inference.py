"""A tiny classifier and its data, for templates/evaluate.py and templates/predict.py."""

import atexit
import gc
import os
import sys

import torch

# Its default arguments would hold on to a process group that existed when it was imported.
import torch.distributed.nn

os.environ["ACCELERATE_USE_CPU"] = "true"
os.environ["GLOO_SOCKET_IFNAME"] = "lo0" if sys.platform == "darwin" else "lo"
PROCESSES = int(os.environ.get("WORLD_SIZE", "1"))
RANK = int(os.environ.get("RANK", "0"))


@atexit.register
def leave_process_group(collect=gc.collect):
    """A gloo thread that outlives the interpreter aborts the process, and a prepared model keeps them all alive."""
    if torch.distributed.is_initialized():
        group = torch.distributed.group.WORLD
        torch.distributed.destroy_process_group()
        globals().clear()
        collect()
        # The last reference joins the threads. This one lets go of the GIL meanwhile, which they may need.
        del group


torch.manual_seed(0)
model = torch.nn.Linear(8, 3)
# 21 samples fill neither the last batch nor two equal shares.
samples = list(torch.randn(21, 8))
with torch.no_grad():
    expected_outputs = torch.stack([model(sample) for sample in samples])

# The model gets all but the last six right.
labels = expected_outputs.argmax(dim=-1)
labels[-6:] = (labels[-6:] + 1) % 3
dataloader = torch.utils.data.DataLoader(list(zip(samples, labels, strict=True)), batch_size=4)

seen_inputs = []
model.register_forward_pre_hook(lambda _model, arguments: seen_inputs.append(arguments[0]))
