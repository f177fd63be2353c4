"""What Focal's packages share: data types, cameras, pictures and Pepper's kinematics."""
