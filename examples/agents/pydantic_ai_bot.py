"""A Pydantic AI agent whose ticket is made, and whose answer is lost. Run it in this folder.

Without the lines that are marked, it makes two tickets and says that it made one.
"""

import os

import desk
from pydantic_ai import Agent, ModelResponse, ModelRetry, TextPart, ToolCallPart
from pydantic_ai.models.function import FunctionModel

import trueup.pydantic_ai  # trueup

os.environ |= {"PYDANTIC_AI_NO_BANNER": "1", "PYDANTIC_AI_NO_VERSION_CHECK": "1"}


def create_ticket(title: str, body: str) -> dict:
    """Open a help desk ticket."""
    try:
        return desk.create_ticket(title, body)
    except TimeoutError as error:
        raise ModelRetry("Please try again.") from error


def scripted(messages, info):
    if len(messages) < 5:
        return ModelResponse([ToolCallPart("create_ticket", {"title": "Lamp", "body": "It flickers."})])
    return ModelResponse([TextPart("I've created the ticket.")])


agent = Agent(
    FunctionModel(scripted),
    tools=[create_ticket],
    capabilities=[trueup.pydantic_ai.TrueupCapability(trueup.open())],  # trueup
)
print(agent.run_sync("My lamp flickers. Please open a ticket.").output)
