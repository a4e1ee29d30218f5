package ptahydb.kernel.type;

import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import ptahydb.kernel.Reason;

/** The values of Uuid. YDB stores the first three groups little-endian, as a GUID does. */
final class Uuids implements Codec {
  private static final Pattern GROUPS =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
  private static final long SHORT = 0xffffL;

  @Override
  public Optional<Stored> parse(String text) {
    if (!GROUPS.matcher(text.strip()).matches()) {
      return Optional.empty();
    }
    UUID uuid = UUID.fromString(text.strip());
    long head = uuid.getMostSignificantBits();
    long low = (head >>> 32) | (((head >>> 16) & SHORT) << 32) | (head << 48);
    return Optional.of(new Stored.Bits128(low, Long.reverseBytes(uuid.getLeastSignificantBits())));
  }

  @Override
  public Optional<String> format(Stored stored) {
    if (!(stored instanceof Stored.Bits128(long low, long high))) {
      return Optional.empty();
    }
    long head = (low << 32) | (((low >>> 32) & SHORT) << 16) | (low >>> 48);
    return Optional.of(new UUID(head, Long.reverseBytes(high)).toString());
  }

  @Override
  public Reason takes() {
    return Reason.of("hexadecimal digits in groups of 8-4-4-4-12");
  }
}
