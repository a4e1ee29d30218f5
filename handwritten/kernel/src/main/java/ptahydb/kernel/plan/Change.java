package ptahydb.kernel.plan;

import java.util.Optional;
import ptahydb.kernel.Refusal;

/** A transition of one subject, from what was observed to what is declared. */
public sealed interface Change<T> {
  record Create<T>(T declared) implements Change<T> {}

  record Alter<T>(T held, T declared) implements Change<T> {}

  record Drop<T>(T held) implements Change<T> {}

  static <T> Change<T> between(Optional<T> before, Optional<T> after) {
    if (before.isEmpty()) {
      return new Create<>(after.orElseThrow(() -> Refusal.invalid("a change needs an operand")));
    }
    return after.isEmpty() ? new Drop<>(before.get()) : new Alter<>(before.get(), after.get());
  }

  default Optional<T> before() {
    return switch (this) {
      case Create<T> _ -> Optional.empty();
      case Alter<T> alter -> Optional.of(alter.held());
      case Drop<T> drop -> Optional.of(drop.held());
    };
  }

  default Optional<T> after() {
    return switch (this) {
      case Create<T> create -> Optional.of(create.declared());
      case Alter<T> alter -> Optional.of(alter.declared());
      case Drop<T> _ -> Optional.empty();
    };
  }

  default Effect.Action action() {
    return switch (this) {
      case Create<T> _ -> Effect.Action.CREATE;
      case Alter<T> _ -> Effect.Action.ALTER;
      case Drop<T> _ -> Effect.Action.DROP;
    };
  }
}
