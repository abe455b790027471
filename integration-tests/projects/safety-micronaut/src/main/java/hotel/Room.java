package hotel;

import io.micronaut.data.annotation.Id;
import io.micronaut.data.annotation.MappedEntity;

@MappedEntity
public record Room(@Id Long id, String name, int beds) {}
