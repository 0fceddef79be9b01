"""Trains a teacher by self-play, and distils it into a network for the engine."""
