package ptahydb.workbench.launch;

import io.grpc.Channel;
import java.time.Duration;
import java.util.function.BiConsumer;
import ptahydb.workbench.launch.Manifest.Installation;

/** Where a command gets its provider. */
public interface Launcher {
  /** As Ptah does it: a new process, which ends with the command. */
  Launcher FOR_EACH_COMMAND =
      (installation, command) -> {
        try (ProviderProcess provider = ProviderProcess.start(installation)) {
          command.accept(provider.channel(), provider.startupTimeLeft());
        }
      };

  /** Runs the command with a channel to the provider and the time that Describe may take. */
  void serve(Installation installation, BiConsumer<Channel, Duration> command);
}
