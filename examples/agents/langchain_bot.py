"""A LangChain agent whose tool loses its answer.

Run it in this folder, with and without the marked lines.
"""

import desk
from langchain.agents import create_agent
from langchain.agents.middleware import ToolRetryMiddleware
from langchain_core.language_models import FakeMessagesListChatModel
from langchain_core.messages import AIMessage

import trueup.langchain  # trueup


class ScriptedModel(FakeMessagesListChatModel):
    def bind_tools(self, tools, **settings):
        return self


def create(call_id):
    arguments = {"title": "Lamp", "body": "It arrived broken."}
    return AIMessage("", tool_calls=[{"name": "create_ticket", "args": arguments, "id": call_id}])


agent = create_agent(
    ScriptedModel(responses=[create("call_1"), create("call_2"), AIMessage("I've created the ticket.")]),
    tools=[desk.create_ticket],
    middleware=[
        ToolRetryMiddleware(max_retries=0),  # shows a tool's exception to the model
        trueup.langchain.TrueupMiddleware(trueup.open()),  # trueup
    ],
)
result = agent.invoke({"messages": "My lamp arrived broken."}, {"configurable": {"thread_id": "chat-1"}})
print(result["messages"][-1].text)
