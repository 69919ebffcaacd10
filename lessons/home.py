from catlab.apps import serve

serve("home")
