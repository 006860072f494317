"""The processes of SageMath sessions. The server embeds these files, and writes them out when it starts Sage."""
