package ptahydb.generated;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import ptahydb.kernel.Capabilities;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.model.Binder;
import ptahydb.kernel.model.Setting;
import ptahydb.kernel.model.Shape;
import ptahydb.kernel.source.Declaration;
import ptahydb.kernel.source.Json;

/** Holds every setting to what its spec says. The cases are generated. */
class SettingsTest {
  static List<SettingCase> all() {
    return SettingCases.ALL;
  }

  static List<SettingCase> defaulted() {
    return all().stream().filter(c -> !c.defaultText().isEmpty()).toList();
  }

  @SuppressWarnings("unchecked")
  private static Shape<Object> shape(SettingCase c) {
    return (Shape<Object>) c.shape();
  }

  private static Setting<Object, ?> setting(SettingCase c) {
    return shape(c).setting(c.key()).orElseThrow();
  }

  private static Object read(SettingCase c, byte[] json) {
    return Binder.bind(shape(c), shape(c).settings(), Json.read(json));
  }

  private static Object with(SettingCase c, String key, String value) {
    return read(c, c.recordWith(key, value).getBytes(UTF_8));
  }

  @ParameterizedTest
  @MethodSource("all")
  void roundTrips(SettingCase c) {
    for (String value : c.taken()) {
      Object record = with(c, c.key(), value);
      assertThat(setting(c).in(record)).isPresent();
      assertThat(read(c, Json.write(Binder.encode(shape(c), record)))).isEqualTo(record);
    }
  }

  @ParameterizedTest
  @MethodSource("all")
  void refusesWhatIsOutOfBoundsOrNull(SettingCase c) {
    for (String value : c.refused()) {
      assertThatThrownBy(() -> with(c, c.key(), value), value)
          .isInstanceOf(Refusal.class)
          .hasMessageStartingWith("invalid " + c.key() + ": ");
    }
    assertThatThrownBy(() -> with(c, c.key(), "null")).isInstanceOf(Refusal.class);
  }

  @ParameterizedTest
  @MethodSource("all")
  void refusesAMisspelledKey(SettingCase c) {
    assertThatThrownBy(() -> with(c, c.key() + "x", c.taken().getFirst()))
        .hasMessageStartingWith("unknown key \"" + c.key() + "x\"");
  }

  @ParameterizedTest
  @MethodSource("defaulted")
  void takesItsDefaultOnlyToCompare(SettingCase c) {
    Object omitted =
        shape(c).edit(with(c, c.key(), c.taken().getFirst())).clear(setting(c)).build();
    assertThat(Binder.encode(shape(c), omitted).get(c.key())).isEmpty();
    assertThat(setting(c).in(shape(c).withDefaults(omitted)).orElseThrow())
        .isEqualTo(setting(c).type().read(Declaration.text(c.defaultText())));
  }

  @ParameterizedTest
  @MethodSource("all")
  void needsItsCapabilityAndNoOther(SettingCase c) {
    Object record = with(c, c.key(), c.taken().getFirst());
    shape(c).require(record, new Capabilities(Map.of(c.capability(), true)));
    if (!c.capability().isEmpty()) {
      assertThatThrownBy(() -> shape(c).require(record, new Capabilities(Map.of())))
          .hasMessageContaining(c.key() + " requires target capability " + c.capability());
    }
  }
}
