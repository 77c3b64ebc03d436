"""The blackjack simulator: a compiled inner loop (the kernel), its inputs and its statistics."""
