"""Follow the Leader: shed your hand by matching the top rank or the next one up."""
