"""What each family of parameter sets asks of the generator and gives to the runtime."""
