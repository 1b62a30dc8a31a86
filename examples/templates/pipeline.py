import torch

device = torch.device("cuda:0" if torch.cuda.is_available() else "cpu")
encoder.to(device)
refiner.to(device)
decoder.to(device)

with torch.no_grad():
    hidden = encoder(inputs.to(device))
    for _ in range(num_steps):
        hidden = refiner(hidden)
    outputs = decoder(hidden)
