"""Trueup for LangChain's agents and LangGraph's `ToolNode`."""

from trueup.langchain.middleware import TrueupMiddleware

__all__ = ["TrueupMiddleware"]
