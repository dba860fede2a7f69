import json
import socket
import threading

from harness import ServerTest, run


class Bench(ServerTest):
    def test_each_kind_of_load_runs_and_finds_the_answers_right(self):
        for arguments in (["--in-flight", 16, "--data", self.data], ["--size", 20, "--full"],
                          ["watch"], ["connect4"], ["connect4", "--in-flight", 0],
                          ["scrabble", "--seconds", 2.5]):
            seconds = [] if "--seconds" in arguments else ["--seconds", 1]
            finished = run("bench", *arguments, *seconds, "--connections", 5, "--json",
                           variables={"GRIDHALL_WORDS": str(self.words)})
            self.assertEqual(finished.stderr.count("gridhall:"), 0, finished.stderr)
            self.assertLessEqual({"replies_per_second", "server_memory_mb"},
                                 json.loads(finished.stdout).keys())

    def test_a_refusal_fails_the_run(self):
        port = self.serve("--max-monsters", 4).port
        finished = run("bench", "--server", f"localhost:{port}")
        self.assertEqual(finished.returncode, 1)
        self.assertIn("max-monsters", finished.stderr)

    def test_it_loads_redis_and_nothing_else_with_set(self):
        heard = []

        def answer_as_redis(listener):
            with listener.accept()[0].makefile("rwb", buffering=0) as client:
                while len(heard) < 100:
                    heard.append(b"".join(client.readline() for _ in range(7)))
                    client.write(b"+OK\r\n")
                client.read()

        with socket.create_server(("127.0.0.1", 0)) as listener:
            redis = threading.Thread(target=answer_as_redis, args=[listener], daemon=True)
            redis.start()
            finished = run("bench", "redis", "--connections", 1, "--seconds", 2, "--json",
                           "--server", f"127.0.0.1:{listener.getsockname()[1]}")
            redis.join()
        figures = json.loads(finished.stdout)
        self.assertGreater(figures["replies_per_second"] * figures["seconds"], 90)
        self.assertEqual(set(heard), {b"*3\r\n$3\r\nSET\r\n$9\r\nkey:00000\r\n$3\r\nEve\r\n"})
        self.assertIn("needs --server", run("bench", "redis").stderr)
        self.assertIn("this is a Gridhall server",
                      run("bench", "redis", "--server", f"localhost:{self.serve().port}").stderr)
