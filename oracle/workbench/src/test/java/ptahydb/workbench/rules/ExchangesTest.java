package ptahydb.workbench.rules;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs each {@link Exchange} resource as it stands, and then once for each line of its {@code
 * accepts} and {@code refuses} sections.
 *
 * <p>A line holds edits joined by {@code " ; "}; those that start with {@code without} take a
 * feature out of the description. A refusal goes on with {@code " => "} and text of the violation.
 * When that text starts with "must", the violation is about the field of the last edit.
 *
 * <p>The edits of a {@code described} section give the provider what only that RPC needs, and those
 * of {@code opened} give it to the session.
 */
class ExchangesTest {
  private static final Exchange DESCRIBE = Exchange.read("Describe");
  private static final List<Exchange> CONNECT =
      List.of(Exchange.read("ResolveDatabaseContext"), Exchange.read("Open"));

  @TestFactory
  List<DynamicNode> exchanges() throws IOException, URISyntaxException {
    Path directory = Path.of(getClass().getResource("macros.txt").toURI()).getParent();
    try (Stream<Path> files = Files.list(directory)) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(file -> file.matches("[A-Z].*\\.txt"))
          .sorted()
          .map(file -> cases(file.replace(".txt", "")))
          .toList();
    }
  }

  private static DynamicNode cases(String name) {
    Exchange valid = Exchange.read(name);
    List<DynamicNode> tests = new ArrayList<>();
    tests.add(dynamicTest("valid", () -> accepts(valid, List.of())));
    for (String line : valid.lines("accepts")) {
      tests.add(dynamicTest(line, () -> accepts(valid, List.of(line.split(" ; ", -1)))));
    }
    for (String line : valid.lines("refuses")) {
      String[] sides = line.split(" => ", 2);
      tests.add(
          dynamicTest(line, () -> refuses(valid, List.of(sides[0].split(" ; ", -1)), sides[1])));
    }
    return dynamicContainer(name, tests);
  }

  private static void accepts(Exchange valid, List<String> edits) {
    assertThatCode(prepare(valid, edits)::run)
        .as("%s %s", valid.rpc(), edits)
        .doesNotThrowAnyException();
  }

  private static void refuses(Exchange valid, List<String> edits, String expected) {
    String field = edits.getLast().replaceFirst(" .*", "");
    assertThatThrownBy(prepare(valid, edits)::run, "%s %s", valid.rpc(), edits)
        .isInstanceOf(ContractViolation.class)
        .hasMessageStartingWith(valid.rpc() + " ")
        .hasMessageContaining(expected.startsWith("must") ? field + " " + expected : expected);
  }

  /** Makes the calls that come first, and returns the edited one. */
  private static Runnable prepare(Exchange valid, List<String> edits) {
    ContractCheck contract = new ContractCheck();
    List<Exchange> calls = new ArrayList<>(List.of(DESCRIBE));
    calls.addAll(CONNECT);
    calls = new ArrayList<>(calls.stream().takeWhile(c -> !c.rpc().equals(valid.rpc())).toList());
    for (String edit : valid.lines("described")) {
      calls.set(0, calls.getFirst().with(edit));
    }
    for (String edit : valid.lines("opened")) {
      calls.add(calls.removeLast().with(edit));
    }
    calls.add(valid);
    for (String edit : edits) {
      if (edit.startsWith("without ")) {
        calls.replaceAll(call -> call.without(edit.substring("without ".length())));
      } else {
        calls.add(calls.removeLast().with(edit));
      }
    }
    Exchange last = calls.removeLast();
    calls.forEach(call -> call.check(contract));
    return () -> last.check(contract);
  }
}
