package parcels;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Shares parcels among few vans: the heaviest first, each into the first van with room. */
public record VanLoader(int payloadGrams) {
  public List<List<Parcel>> load(List<Parcel> parcels) {
    List<Parcel> queue = new ArrayList<>(parcels);
    queue.sort(Comparator.comparingInt(Parcel::grams).reversed());
    List<List<Parcel>> vans = new ArrayList<>();
    int[] loads = new int[parcels.size()];
    for (Parcel parcel : queue) {
      if (parcel.grams() > payloadGrams) {
        throw new IllegalArgumentException("no van can take " + parcel);
      }
      int van = 0;
      while (loads[van] + parcel.grams() > payloadGrams) {
        van++;
      }
      if (van == vans.size()) {
        vans.add(new ArrayList<>());
      }
      vans.get(van).add(parcel);
      loads[van] += parcel.grams();
    }
    return vans;
  }
}
