"""A client for the Gridhall game server, which survives dropped connections and restarts."""

from .client import Client
from .connection import Message, Refused

__all__ = ["Client", "Message", "Refused"]
