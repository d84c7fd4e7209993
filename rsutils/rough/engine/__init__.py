"""What only makes the theory fast: bits, partitions, close pairs, clauses and hitting sets."""
