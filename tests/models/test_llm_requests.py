"""What happens to one request: its cache, its retries, and what is learnt of the server."""

import json
from dataclasses import replace

import pytest

from tests.support.llm import Reply, Word, asking, echo, one_at_a_time, scripted_llm, word_in
from tieout.models.llm import Llm, NoReplyError
from tieout.text.tokens import rough_tokens

A, B = Word(word="a"), Word(word="b")
CUT_OFF = Reply('{"word": "a"}', finish_reason="length")


def formats(server):
    return [request.get("response_format", {}).get("type") for request in server.requests]


def limits(server):
    return [request["max_tokens"] for request in server.requests]


def test_a_request_is_sent_with_its_schema_and_limit(tmp_path):
    (request,) = asking("a")
    with scripted_llm(echo) as server:
        assert one_at_a_time(server, tmp_path).each([request]) == [A]
    schema = {"name": "Word", "strict": True, "schema": request.schema}
    assert server.requests == [
        {
            "model": "scripted",
            "messages": request.messages,
            "max_tokens": 50,
            "temperature": 0,
            "response_format": {"type": "json_schema", "json_schema": schema},
        }
    ]


def test_settings_add_and_remove_parameters(tmp_path):
    terms = {"parameters": {"seed": 7, "temperature": None}, "limit_name": "max_completion_tokens"}
    with scripted_llm(echo) as server:
        one_at_a_time(server, tmp_path, **terms).each(asking("a"))
    (sent,) = server.requests
    assert (sent["seed"], sent["max_completion_tokens"]) == (7, 50)
    assert not sent.keys() & {"temperature", "max_tokens"}


def test_the_cache_misses_when_anything_that_shapes_the_reply_changes(tmp_path):
    class Described(Word):
        """Another schema."""

    (request,) = asking("a")
    with scripted_llm(echo) as server:
        one_at_a_time(server, tmp_path).each([request])

        def calls(request=request, **terms):
            return one_at_a_time(server, tmp_path, **terms).estimate([request]).calls

        assert calls() == calls(api_key="new") == calls(window=999) == 0
        assert calls(model="other") == calls(parameters={"seed": 1}) == 1
        assert calls(url=f"{server.endpoint.url}beta") == 1
        assert calls(url=f"{server.endpoint.url}?api-version=2") == 1
        assert calls(*asking("b")) == calls(*asking("a", max_tokens=51)) == 1
        assert calls(replace(request, shape=Described)) == 1


def test_an_invalid_reply_is_sent_back_once_with_its_fault(tmp_path):
    with scripted_llm('{"wort": "a"}', echo) as server:
        for _ in range(2):
            assert one_at_a_time(server, tmp_path).each(asking("a")) == [A]
    _, retry = server.requests
    system, _, shown, told = (message["content"] for message in retry["messages"])
    assert '"required":["word"]' in system
    assert shown == '{"wort": "a"}'
    assert "word: Field required" in told


@pytest.mark.parametrize(
    ("failure", "calls", "message"),
    [
        (Reply('{"word": "a'), 2, "not closed"),
        (Reply(None), 2, "no JSON"),
        (CUT_OFF, 2, "cut off at 100 tokens"),
        (Reply("", finish_reason="length"), 2, "cut off at 8242 tokens"),
        (Reply('{"word": "a"}', finish_reason="content_filter"), 1, "content filter"),
        (Reply("Over the maximum context length; lower max_tokens", 400), 1, "context length"),
        (Reply("Overloaded", 503), 4, "HTTP 503: Overloaded"),
    ],
)
def test_a_failure_costs_one_item_and_is_asked_again_next_time(tmp_path, failure, calls, message):
    with scripted_llm(*[failure] * calls, echo) as server:
        failed, answered = one_at_a_time(server, tmp_path).each(asking("a", "b"))
        assert isinstance(failed, NoReplyError) and message in str(failed)
        assert answered == B
        assert one_at_a_time(server, tmp_path).each(asking("a", "b")) == [A, B]
    assert [word_in(request) for request in server.requests] == ["a"] * calls + ["b", "a"]


def test_a_cut_off_reply_gets_more_room_once(tmp_path):
    with scripted_llm(CUT_OFF, echo) as server:
        assert one_at_a_time(server, tmp_path).each(asking("a", "b")) == [A, B]
    assert limits(server) == [50, 100, 50]


def test_a_model_that_thinks_gets_room_for_it_from_then_on(tmp_path):
    with scripted_llm(Reply("<think>Well", finish_reason="length"), echo) as server:
        assert one_at_a_time(server, tmp_path).each(asking("a", "b")) == [A, B]
    assert limits(server) == [50, 8242, 8242]


def test_no_call_outgrows_a_small_window(tmp_path):
    fitting, too_long = asking("so " * 2400 + "a", "so " * 4000 + "b")
    with scripted_llm(Reply("", finish_reason="length"), "Well, " * 300, echo) as server:
        llm = one_at_a_time(server, tmp_path, window=2048)
        assert llm.room(fitting) > 0 > llm.room(too_long)
        answered, failed = llm.each([fitting, too_long])
    assert answered == A and "TIEOUT_LLM_WINDOW is 2048" in str(failed)
    assert len(server.requests) == 3
    for sent in server.requests:
        assert sent["messages"][1] == fitting.messages[1]
        assert (
            sum(rough_tokens(m["content"]) for m in sent["messages"]) <= 2048 - sent["max_tokens"]
        )


@pytest.mark.parametrize(("read", "warnings"), [(4096, 1), (5020, 0)])
def test_a_server_that_silently_shortens_prompts_is_pointed_out(tmp_path, caplog, read, warnings):
    with scripted_llm(Reply('{"word": "a"}', usage=(read, 5))) as server:
        one_at_a_time(server, tmp_path).each(asking("so " * 5000, "oh " * 5000))
    assert caplog.text.count("OLLAMA_CONTEXT_LENGTH") == warnings


def test_a_reasoning_models_refusals_are_learnt_once_and_miss_no_cache(tmp_path):
    def reasoner(request):
        if "max_tokens" in request:
            return Reply("Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens'.", 400)
        if "temperature" in request:
            return Reply("Unsupported value: 'temperature' does not support 0.", 400)
        return echo(request)

    with scripted_llm(reasoner) as server:
        for _ in range(2):
            assert one_at_a_time(server, tmp_path).each(asking("a", "b")) == [A, B]
    assert len(server.requests) == 4
    assert server.requests[-1]["max_completion_tokens"] == 50


@pytest.mark.parametrize(
    "refusal", [Reply("Bad response_format", 400), Reply("No", 422), Reply("response_format?", 500)]
)
def test_a_server_without_formats_is_told_the_schema_in_words(tmp_path, refusal):
    with scripted_llm(lambda r: refusal if "response_format" in r else echo(r)) as server:
        assert one_at_a_time(server, tmp_path).each(asking("a", "b")) == [A, B]
    assert formats(server) == ["json_schema", "json_object", None, None]
    assert all('"required":["word"]' in r["messages"][0]["content"] for r in server.requests[1:])


def test_a_refusal_of_one_item_does_not_give_up_the_schema(tmp_path):
    with scripted_llm(lambda r: echo(r) if word_in(r) == "b" else Reply("No", 400)) as server:
        one_at_a_time(server, tmp_path).each(asking("a", "b", "c"))
    assert formats(server) == ["json_schema", "json_object", None, "json_schema", "json_schema"]


def test_a_model_without_a_system_role_gets_its_instructions_as_the_user(tmp_path):
    with scripted_llm(Reply("System role not supported", 400), echo) as server:
        assert one_at_a_time(server, tmp_path).each(asking("a")) == [A]
    assert server.requests[1]["messages"] == [{"role": "user", "content": "Repeat.\n\na"}]


def test_content_in_parts_and_thinking_counted_only_in_the_total(tmp_path):
    parts = [{"type": "thinking", "thinking": "{"}, {"type": "text", "text": '{"word": "a"}'}]
    usage = {"prompt_tokens": 10, "completion_tokens": 5, "total_tokens": 45}
    page = json.dumps({"choices": [{"message": {"content": parts}}], "usage": usage})
    with scripted_llm(Reply(page=page)) as server:
        llm = Llm(server.endpoint, tmp_path)
        assert llm.each(asking("a")) == [A]
    assert (llm.usage.input_tokens, llm.usage.output_tokens) == (10, 35)


def test_a_cache_that_cannot_be_written_is_one_warning(tmp_path, caplog):
    (tmp_path / "llm").write_text("In the way")
    with scripted_llm(echo) as server:
        assert one_at_a_time(server, tmp_path).each(asking("a", "b")) == [A, B]
    assert caplog.text.count("Cannot keep") == 1
