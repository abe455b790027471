package hotel;

import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;

@Path("/rooms")
public class Rooms {
  @Inject Prices prices;

  @GET
  @Path("/{id}")
  public String show(@PathParam("id") long id) {
    Room room = Room.findById(id);
    return room == null ? "none" : room.name + ": " + prices.stay(1);
  }

  @GET
  @Path("/for/{guests}")
  public long sleeping(@PathParam("guests") int guests) {
    return Room.sleeping(guests);
  }
}
