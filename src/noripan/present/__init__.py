"""What a player sees, as scenes in the current language that both front ends draw."""
