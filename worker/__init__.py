"""What runs beside the chatbot. Nothing that a bot calls imports this package."""
