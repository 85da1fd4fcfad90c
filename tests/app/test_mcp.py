"""The official client, talking to `tieout mcp` on stdio."""

import asyncio
import os
import sys
from concurrent.futures import ThreadPoolExecutor

from mcp import Client, StdioServerParameters

from tieout.app.demo import MEMO, QUESTIONS


def client_on(home):
    arguments = ["-m", "tieout", "mcp", "--home", str(home)]
    server = StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))
    return Client(server)


async def converse(home):
    called = set()
    async with client_on(home) as client:

        async def call(tool, **given):
            called.add(tool)
            result = await client.call_tool(tool, given)
            assert not result.is_error, result.content
            return result.structured_content

        answer = await call("ask", question=QUESTIONS[1])
        assert (answer["status"], answer["value"]) == ("verified", "-108")
        assert answer["claims"][0]["program"][0]["as"]

        table = await call("read_table", id=answer["citations"][0]["id"])
        row = next(row for row in table["rows"] if row["label"].endswith("Inventories"))
        assert [(c["value"], c["scale"]) for c in row["cells"]] == [("521", 10**6), ("629", 10**6)]

        found = await call("search", question="balance sheet", company="Marlowe", k=2)
        assert [hit["document"][:7] for hit in found["hits"]] == ["marlowe"] * 2

        figures = (await call("check", text=MEMO.content.decode()))["figures"]
        assert [figure["status"] for figure in figures] == ["supported", "contradicted"]
        assert figures[1]["expected"]["value"] == "629"

        (series,) = (await call("series", question="Halden revenue"))["series"]
        assert series["points"][-1]["value"] == "3527"
        assert len((await call("list_documents"))["documents"]) == 10

        refused = await client.call_tool("ask", {"question": "Revenue?", "company": "Nobody"})
        assert refused.is_error and "there are: Alder Bay" in refused.content[0].text
        tools = (await client.list_tools()).tools
        assert {tool.name for tool in tools if tool.output_schema} == called


def run(conversation):
    with ThreadPoolExecutor(1) as apart:  # Playwright may have left a loop in this thread.
        apart.submit(asyncio.run, conversation).result()


def test_each_tool_completes_and_an_error_gives_its_cause(demo, demo_home):
    run(converse(demo_home))


def test_no_tool_makes_a_home_that_is_mistyped(tmp_path):
    home = tmp_path / "reports.tieout"
    calls = {"list_documents": {}, "ask": {"question": "Revenue?"}, "read_table": {"id": "t"}}

    async def ask_in_vain():
        async with client_on(home) as client:
            for call in calls.items():
                result = await client.call_tool(*call)
                assert result.is_error and f"no corpus in {home}" in result.content[0].text

    run(ask_in_vain())
    assert not home.exists()
