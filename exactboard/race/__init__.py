"""Race boards: spinner, rules, and the chain that they make."""
