"""What every game shares on screen."""
