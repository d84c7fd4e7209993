"""One module for each paper. A function here does what its paper says, traps included."""
