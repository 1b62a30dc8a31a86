"""A tiny regression problem for templates/train.py, and the helpers that assertions call."""

import atexit
import gc
import os
import shlex
import string
import sys
from logging import getLogger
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


torch.manual_seed(0)
features = torch.randn(64, 8)
dataset = torch.utils.data.TensorDataset(features, features @ torch.randn(8, 1))
BATCH_SIZE = 4
LARGEST_BATCH = 20


def build_training():
    """A model, its optimizer and its scheduler, the same on every call."""
    torch.manual_seed(1)
    model = torch.nn.Sequential(torch.nn.Linear(8, 16), torch.nn.Tanh(), torch.nn.Linear(16, 1))
    optimizer = torch.optim.SGD(model.parameters(), lr=0.02, momentum=0.5)
    return model, optimizer, torch.optim.lr_scheduler.ExponentialLR(optimizer, 0.99)


def loss_fn(outputs, targets):
    if len(targets) > LARGEST_BATCH:
        raise torch.OutOfMemoryError("The simulated device is out of memory.")
    loss = torch.nn.functional.mse_loss(outputs, targets)
    seen_losses.append(loss.item())
    return loss


model, optimizer, scheduler = build_training()
dataloader = torch.utils.data.DataLoader(dataset, batch_size=BATCH_SIZE)
num_epochs = 3
# Only the last process can reach it, so the others stop only if they are told to.
target_loss = 2.0 if RANK == PROCESSES - 1 else 0.0


def flat(tensors):
    return torch.cat([tensor.detach().flatten() for tensor in tensors])


def record_step(*_):
    seen_weights.append(flat(model.parameters()))
    seen_gradients.append(flat(parameter.grad for parameter in model.parameters()))


def record_message(record):
    seen_messages.append(record.getMessage())
    return True


seen_losses, seen_weights, seen_gradients, seen_messages, seen_dtypes = [], [], [], [], set()
getLogger(__name__).addFilter(record_message)
optimizer.register_step_pre_hook(record_step)
model[0].register_forward_hook(lambda _layer, _inputs, output: seen_dtypes.add(output.dtype))


def distance_from_plain_loop(trained, batch_size=BATCH_SIZE, max_norm=None):
    """The largest difference in any weight from one process that trains on all processes' batches at once."""
    model, optimizer, scheduler = build_training()
    for _ in range(num_epochs):
        for inputs, targets in torch.utils.data.DataLoader(dataset, batch_size=batch_size * PROCESSES):
            torch.nn.functional.mse_loss(model(inputs), targets).backward()
            if max_norm:
                torch.nn.utils.clip_grad_norm_(model.parameters(), max_norm)
            optimizer.step()
            for _ in range(PROCESSES):
                scheduler.step()
            optimizer.zero_grad()
    return (flat(trained.parameters()) - flat(model.parameters())).abs().max().item()


def from_each_process(value):
    values = [value] * PROCESSES
    if PROCESSES > 1:
        torch.distributed.all_gather_object(values, value)
    return values


def same_everywhere(tensor):
    return all(torch.equal(tensor, other) for other in from_each_process(tensor))


def read_launch(**variables):
    """The arguments in launch.sh and the config that they name, as Accelerate reads them. Starts nothing."""
    from accelerate.commands.config.config_args import load_config_from_file
    from accelerate.commands.launch import launch_command_parser

    command = string.Template(Path("launch.sh").read_text()).substitute(variables)
    words = shlex.split(command.replace("\\\n", " "))
    assert words[:2] == ["accelerate", "launch"], words
    arguments = launch_command_parser().parse_args(words[2:])
    assert Path(arguments.training_script).is_file(), arguments.training_script
    config = load_config_from_file(arguments.config_file)
    # Accelerate rejects unknown keys only at the top level. The nested ones stand for launch flags.
    unknown = {*config.fsdp_config, *config.deepspeed_config} - set(vars(arguments))
    assert not unknown, f"unknown keys in the config: {unknown}"
    return arguments, config
