"""What every game is built from: cards, chance and the `Game` contract."""
