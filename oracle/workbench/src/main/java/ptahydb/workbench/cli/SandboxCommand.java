package ptahydb.workbench.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Stack;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import ptahydb.workbench.launch.SandboxProcess;

@Command(
    name = "sandbox",
    description = "Run the in-memory stand-in for YDB alone, until it is stopped.",
    preprocessor = SandboxCommand.PassOn.class)
final class SandboxCommand implements Callable<Integer> {
  /** The sandbox reads its own flags, --help among them. */
  static final class PassOn implements IParameterPreprocessor {
    @Override
    public boolean preprocess(
        Stack<String> unread, CommandSpec command, ArgSpec option, Map<String, Object> state) {
      ((SandboxCommand) command.userObject()).arguments.addAll(unread.reversed());
      unread.clear();
      return true;
    }
  }

  private final List<String> arguments = new ArrayList<>();

  @Override
  public Integer call() throws IOException, InterruptedException {
    return SandboxProcess.runAlone(arguments);
  }
}
