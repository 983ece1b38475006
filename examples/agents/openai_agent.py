"""An agent of the OpenAI Agents SDK whose help desk loses an answer. Run it here: python openai_agent.py

Without the lines that are marked, it opens two tickets, and says that it has created one.
"""

import desk
from agents import Agent, RunConfig, Runner, function_tool, set_tracing_disabled
from agents.testing import ScriptedModel, assistant_message, function_call

import trueup  # trueup
from trueup.openai_agents import guarded  # trueup

set_tracing_disabled(True)
lamp = {"title": "Lamp", "body": "It flickers."}
model = ScriptedModel(
    [
        [function_call("create_ticket", lamp, call_id="call_1")],
        [function_call("create_ticket", lamp, call_id="call_2")],
        [assistant_message("I've created the ticket.")],
    ]
)

agent = Agent(name="Support", model=model, tools=[function_tool(desk.create_ticket)])
agent = guarded(agent, trueup.open())  # trueup
print(Runner.run_sync(agent, "My lamp flickers.", run_config=RunConfig(group_id="chat-1")).final_output)
