"""Making partial code parse."""
