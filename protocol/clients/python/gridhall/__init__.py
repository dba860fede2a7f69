"""A client for the Gridhall game server, which survives dropped connections and restarts."""

from .client import Client, Refused
from .connection import Message

__all__ = ["Client", "Message", "Refused"]
