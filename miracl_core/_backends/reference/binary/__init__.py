"""Fields GF(2^m), and the curves over them."""
