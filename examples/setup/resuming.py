"""Training on shuffled data that can be cut short and started again."""

import atexit
import contextlib
import gc
import os
import runpy
import sys
from pathlib import Path

import torch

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


class PowerCutError(Exception):
    pass


torch.manual_seed(0)
features = torch.randn(48, 8)
dataset = torch.utils.data.TensorDataset(features, features @ torch.randn(8, 1))


def build_training(seed, dropout=0.0):
    torch.manual_seed(seed)
    model = torch.nn.Sequential(torch.nn.Linear(8, 16), torch.nn.Dropout(dropout), torch.nn.Linear(16, 1))
    optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
    scheduler = torch.optim.lr_scheduler.StepLR(optimizer, step_size=5, gamma=0.9)
    return model, optimizer, scheduler, torch.utils.data.DataLoader(dataset, batch_size=4, shuffle=True)


model, optimizer, scheduler, dataloader = build_training(seed=1)
loss_fn = torch.nn.functional.mse_loss
num_epochs = 3
save_every = 2


def run_script(folder, seed, dropout, cut_after=None):
    """Run train.py in `folder` on new objects. Returns the final weights and each step's targets."""
    batches = []

    def counting_loss(outputs, targets):
        if len(batches) == cut_after:
            raise PowerCutError
        batches.append(targets.tolist())
        return loss_fn(outputs, targets)

    names = dict(zip(["model", "optimizer", "scheduler", "dataloader"], build_training(seed, dropout), strict=True))
    names |= {"loss_fn": counting_loss, "num_epochs": num_epochs, "save_every": save_every}
    script = Path("train.py").resolve()
    Path(folder).mkdir(exist_ok=True)
    with contextlib.chdir(folder), contextlib.suppress(PowerCutError):
        runpy.run_path(str(script), names)
    if PROCESSES > 1:
        torch.distributed.barrier()
    return torch.nn.utils.parameters_to_vector(names["model"].parameters()), batches


def assert_resumes(cut_after, steps_lost, dropout=0.0):
    """A run that is cut and resumed repeats `steps_lost` steps and ends exactly where an unbroken one does."""
    expected, all_batches = run_script(f"unbroken_{cut_after}", 1, dropout)
    assert cut_after < len(all_batches), "the run ends before the cut"
    assert all_batches.count(all_batches[0]) == 1, "the epochs are not shuffled anew"
    run_script(f"cut_{cut_after}", 1, dropout, cut_after)
    # Another seed, so that only the checkpoint can make the two runs agree.
    weights, batches = run_script(f"cut_{cut_after}", 2, dropout)
    assert batches == all_batches[cut_after - steps_lost :], "the resumed run sees other batches"
    assert torch.equal(weights, expected), "the resumed run ends with other weights"
