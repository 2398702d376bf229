"""Write the notebooks that Colab opens."""

from mlbook_site.colab import main

if __name__ == "__main__":
    main()
