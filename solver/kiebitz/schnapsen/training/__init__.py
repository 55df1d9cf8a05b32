"""Learning the network on the CPU."""
