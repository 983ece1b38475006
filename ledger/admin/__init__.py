"""What operators read and do. The commands, the HTTP API and the console all call `Admin`."""
