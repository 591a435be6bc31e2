name: cave
